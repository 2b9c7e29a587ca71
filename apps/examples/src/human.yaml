name: Trust covers later refunds, across a restart, but never a delete
prompt: Refund two orders, and delete two accounts.
model:
  - calls: { name: lookup_order }
  - calls: { name: refund, input: { order: A1 } }
  - calls: { name: refund, input: { order: A2 } }
  - calls: { name: delete_account, input: { id: 1 } }
  - calls: { name: delete_account, input: { id: 2 } }
answers: [{ respond: trust }, restart, approve, reject]
expect:
  asked: ['Approve "refund"', 'Approve "delete_account"', 'Approve "delete_account"']
  ran: [lookup_order, refund, refund, { name: delete_account, input: { id: 1 } }]
