name: A customer's budget spans conversations, and is free again after a day
now: 2026-01-31 09:00:00Z
session: morning
principal: customer-7
prompt: Refund 400.
model: { calls: { name: refund, input: { amount: 400 } } }
expect: { ran: refund }
followUps:
  - session: evening
    waitMs: 36000000 # 10 hours
    restart: true
    prompt: Refund another 200.
    model: { calls: { name: refund, input: { amount: 200 } } }
    expect: { ran: [], told: "This call needs 200, and 100 is left." }
  - session: someone-else
    principal: customer-8
    prompt: Refund 200.
    model: { calls: { name: refund, input: { amount: 200 } } }
    expect: { ran: refund }
  - session: next-morning
    waitMs: 50400000 # 14 hours more
    prompt: Refund the 200 now.
    model: { calls: { name: refund, input: { amount: 200 } } }
    expect: { ran: refund }
---
name: Parallel calls share the budget, and one that is denied uses none of it
principal: customer-7
prompt: Refund all three orders.
model:
  calls:
    - { name: refund, input: { amount: 300 } }
    - { name: refund, input: { amount: 250 } }
    - { name: refund, input: { amount: 200 } }
expect:
  ran:
    - { name: refund, input: { amount: 300 } }
    - { name: refund, input: { amount: 200 } }
---
name: Nobody gets a refund without signing in
prompt: Refund 10.
model: { calls: { name: refund, input: { amount: 10 } } }
expect: { ran: [], told: no principal with an id }
