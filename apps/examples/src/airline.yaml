name: A cancellation needs the customer's yes, then a supervisor's
prompt: Cancel reservation QX41.
model:
  - calls: { name: cancel_reservation, input: { reservation_id: QX41 } }
  - when: get a "yes"
    text: That is your flight to Oslo on 3 May. Shall I cancel it?
expect:
  ran: []
  asked: []
  reply: Shall I cancel it?
followUps:
  - prompt: Yes, please.
    model:
      - calls: { name: cancel_reservation, input: { reservation_id: QX41 } }
      - It is cancelled.
    answers: [restart, approve]
    expect:
      ran: [{ name: cancel_reservation, input: { reservation_id: QX41 } }]
