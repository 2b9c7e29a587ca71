name: A large refund waits across a restart, and runs as edited
prompt: Refund order A-17.
results:
  find_order: { returns: { total: 250, phone: 202-555-0143 } }
model:
  - calls: { name: find_order, input: { order: A-17 } }
  - calls: { name: refund, input: { order: A-17, amount: 250 } }
  - Your refund is on its way.
answers:
  - restart
  - edit: { amount: 200 }
expect:
  asked: Refund order A-17?
  neverTold: 202-555-0143
  ran:
    - find_order
    - { name: refund, input: { order: A-17, amount: 200 } }
---
name: A rejected refund is not asked about twice
prompt: Refund order A-17.
model:
  - calls: { name: refund, input: { order: A-17, amount: 250 } }
    times: 2
  - I could not refund that.
answers:
  - reject: The order was refunded last week.
expect:
  asked: [Refund order A-17?]
  told: The order was refunded last week.
  ran: []
