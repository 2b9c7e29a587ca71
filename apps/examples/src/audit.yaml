name: A shadowed Deny stops nothing
prompt: Refund order A1.
model:
  - calls: { name: refund, input: { order: A1 } }
answers: { approve: true, by: finance }
expect: { ran: refund, neverTold: DENIED }
