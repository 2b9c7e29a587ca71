name: A request that is retried in a new session does not pay again
session: first-try
prompt: Pay invoice INV-1042.
model: { calls: { name: pay_invoice, input: { invoice: INV-1042, amount: 980 } } }
expect: { ran: pay_invoice }
followUps:
  - session: retry
    restart: true
    prompt: Pay invoices inv-1042 and INV-1043.
    model:
      calls:
        - { name: pay_invoice, input: { invoice: inv-1042, amount: 980 } }
        - { name: pay_invoice, input: { invoice: INV-1043, amount: 120 } }
    expect:
      told: A call with the same invoice has already started
      ran: { name: pay_invoice, input: { invoice: INV-1043, amount: 120 } }
---
name: A payment that timed out may have gone through, so it is not tried again
prompt: Pay invoice INV-1042.
results:
  pay_invoice: { throws: The bank did not answer. }
model:
  - calls: { name: pay_invoice, input: { invoice: INV-1042, amount: 980 } }
    times: 2
expect:
  ran: pay_invoice
  told: [The bank did not answer., may have taken effect]
