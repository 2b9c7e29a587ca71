import { createRoot } from 'react-dom/client'
import { App } from './app.tsx'
import { takeTokenFromLink } from './client.ts'

takeTokenFromLink()
addEventListener('hashchange', takeTokenFromLink)
createRoot(document.getElementById('root') as HTMLElement).render(<App />)
