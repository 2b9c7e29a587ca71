name: Input, results, errors, arguments and a streamed answer are redacted
prompt: Order 112-1234567-1234567 of 2026-01-31 was paid with 4111 1111 1111 1111.
results:
  lookup_order: { returns: { phone: 020 7946 0958, key: tok_abc } }
  lookup_bank: { throws: No account DE89370400440532013000 }
model:
  - calls: [{ name: lookup_order }, { name: lookup_bank }, { name: post_note, input: { text: Call 202-555-0143 } }]
  - text: [Write to cust, omer@exam, ple.com today.]
expect:
  told: ["Order 112-1234567-1234567 of 2026-01-31 was paid with [card].", "[phone]", "No account [iban]"]
  neverTold: [4111 1111, 7946 0958, tok_abc, DE8937]
  ran: [lookup_order, lookup_bank, { name: post_note, input: { text: "Call [phone]" } }]
  reply: Write to [email] today.
