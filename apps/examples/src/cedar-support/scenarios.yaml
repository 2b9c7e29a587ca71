name: The support agent looks first, masks a phone number and asks about large refunds
prompt: Refund order A1, then delete the customer.
model:
  - calls: { name: refund, input: { order: A1, amount: 20, reason: late } }
  - calls: { name: lookup_order, input: { order: A1 } }
  - calls: { name: refund, input: { order: A1, amount: 250, reason: call 202-555-0143 } }
  - calls: { name: refund, input: { order: A1, amount: 900, reason: late } }
  - calls: { name: delete_customer, input: { id: 42 } }
answers: [approve, { reject: Too much. }]
expect:
  asked: [Refund more than 100?, Refund more than 100?]
  told: [Call lookup_order, Too much., nothing permits this call]
  ran: [lookup_order, { name: refund, input: { order: A1, amount: 250, reason: "call [phone]" } }]
---
name: Cedar guides and denies, and the limit holds across a restart
prompt: Refund the damaged items of order A1.
results:
  lookup_order: { returns: { total: 1200, phone: 202-555-0143 } }
model:
  - calls: { name: lookup_order, input: { order: A1 } }
  - calls: { name: refund, input: { order: A1, amount: 1000.00001, reason: damaged } }
  - calls: { name: refund, input: { order: A1, amount: 12.5 } }
  - when: Give a reason
    calls: { name: refund, input: { order: A1, amount: 12.5, reason: damaged } }
  - One item is refunded.
expect:
  told: ["Access denied by Cedar policy: refund-ceiling", Give a reason for the refund.]
  neverTold: 202-555-0143
  ran: [lookup_order, { name: refund, input: { order: A1, amount: 12.5, reason: damaged } }]
followUps:
  - prompt: Refund two more.
    restart: true
    model:
      - calls:
          - { name: refund, input: { order: A1, amount: 1, reason: late } }
          - { name: refund, input: { order: A1, amount: 2, reason: late } }
    expect:
      # The guided call counted as one of the three.
      told: The limit for refund is 3 calls per session
      ran: { name: refund, input: { order: A1, amount: 1, reason: late } }
