name: Only listed tools run
prompt: Tidy up.
model:
  - calls: [{ name: lookup_internal }, { name: delete_account }, { name: lookup_order }]
expect:
  told: [That tool is for staff., The tool delete_account is not allowed.]
  ran: lookup_order
---
name: A refund follows its lookup, with fixed arguments, twice at most
principal: customer-7
prompt: Refund order A1.
model:
  - calls: { name: refund, input: { order: A1, amount: 20 } }
  - calls: { name: lookup_order, input: { order: A1 } }
  - calls:
      - { name: refund, input: { order: A1, amount: 20, currency: USD } }
      - { name: refund, input: { order: A1, amount: 30, customer: customer-8 } }
      - { name: refund, input: { order: A1, amount: 40 } }
expect:
  told: [Call lookup_order successfully with the same order first, The limit for refund is 2 calls per session]
  ran:
    - lookup_order
    - { name: refund, input: { order: A1, amount: 20, currency: EUR, customer: customer-7 } }
    - { name: refund, input: { order: A1, amount: 30, currency: EUR, customer: customer-7 } }
---
name: A large refund is corrected and asked about, and its currency cannot be edited
principal: customer-7
prompt: Refund order A1.
model:
  - calls: { name: lookup_order, input: { order: A1 } }
  - calls: { name: refund, input: { order: A1, amount: 5000 } }
  - calls: { name: refund, input: { order: A1, amount: 500 } }
answers: [restart, { edit: { currency: USD } }]
expect:
  asked: Approve "refund"?
  told: [Correct the arguments, "These arguments of refund are fixed: currency"]
  ran: lookup_order
---
name: One email a minute, across a restart
prompt: Send two emails.
model:
  - calls: [{ name: send_email, input: { n: 1 } }, { name: send_email, input: { n: 2 } }]
  - One is sent.
expect: { ran: send_email, told: The next is allowed in }
followUps:
  - restart: true
    prompt: Try now.
    model: [{ calls: { name: send_email, input: { n: 2 } } }, Not yet.]
    expect: { ran: [] }
  - waitMs: 60000
    prompt: And now.
    model: [{ calls: { name: send_email, input: { n: 2 } } }]
    expect: { ran: send_email }
