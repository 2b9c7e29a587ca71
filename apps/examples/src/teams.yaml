name: Two people approve a large refund while the customer keeps chatting
principal: customer-7
prompt: Refund my 20,000.
model:
  - calls: { name: refund, input: { amount: 20000 } }
  - I have asked our finance team.
results:
  refund: { returns: Paid 20000. }
answers:
  - { approve: true, by: customer-7, roles: finance }
  - { approve: true, by: u-204, roles: finance }
  - worker
expect:
  refused: customer-7
  approvals: { status: pending, votes: u-204 }
  events: [asked, voted]
  ran: []
followUps:
  - prompt: Any news?
    model: Not yet.
    answers:
      - waitMs: 3600000
      - { approve: true, by: u-311, roles: on-call }
      - restart
      - worker
    expect:
      events: [escalated, answered, ended]
      ran: refund
  - prompt: And now?
    model: It has been paid.
    expect:
      told: Paid 20000.
