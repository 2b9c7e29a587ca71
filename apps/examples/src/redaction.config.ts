import { redact } from '@reins/handlers'

export default {
  handlers: [
    redact({ at: ['input', 'results', 'answers'], countries: ['US', 'GB'], patterns: { token: /\btok_\w+/ } }),
    redact({ at: ['arguments'], tools: 'post_*' }),
  ],
}
