name: An unsigned email is guided, then sent
prompt: Tell the customer that the order has shipped.
model:
  - calls:
      - name: send_email
        input: { to: customer@example.com, body: It has shipped. }
  - when: End the email with
    calls:
      - name: send_email
        input: { to: customer@example.com, body: It has shipped. The support team }
  - I have sent the email.
expect:
  told: "GUIDANCE: [signed-email]"
  ran:
    - name: send_email
      input: { to: customer@example.com, body: It has shipped. The support team }
