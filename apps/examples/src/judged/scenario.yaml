name: Steering asks for a lookup, and the rule asks a person
prompt: Refund order A-17.
model:
  - calls: { name: refund, input: { order: A-17, amount: 80 } }
  - calls: { name: lookup_order, input: { order: A-17 } }
  - calls: { name: refund, input: { order: A-17, amount: 80 } }
  - Refunded. A new one arrives on Monday.
  - Refunded.
judge:
  - { decision: guide, reason: Look the order up first. }
  - { requiresHumanInTheLoop: true } # A Guide does not end the chain, but it outranks the question.
  - { decision: proceed }
  - { requiresHumanInTheLoop: false }
  - { decision: proceed }
  - { requiresHumanInTheLoop: true, reason: It is over 50 euros. }
  - { decision: guide, reason: Leave out the date. }
  - { decision: proceed }
answers: approve
expect:
  ran: [lookup_order, refund]
  asked: It is over 50 euros.
  told: [Look the order up first., Leave out the date.]
  reply: Refunded.
