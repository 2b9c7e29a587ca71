import { langchainHost } from '../src/hosts/langchain.ts'
import { describeAdapter } from './adapter-suite.ts'

describeAdapter('LangChain', langchainHost)
