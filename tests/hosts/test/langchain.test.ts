import { langchainHost } from '../../../apps/simulator/src/hosts/langchain.ts'
import { describeAdapter } from './describe-adapter.ts'

describeAdapter('LangChain', langchainHost)
