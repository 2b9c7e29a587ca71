prompt: Refund both orders.
model:
  - calls: { name: refund, input: { amount: 20 } }
  - calls: { name: refund, input: { amount: 500 } }
answers: reject
expect:
  ran: { name: refund, input: { amount: 20 } }
