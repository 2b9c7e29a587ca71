import { expect, test } from 'vitest'
import { nextStep } from '../dist/demo/script.js'

const refund = (amount, order = '1042') => ({ name: 'issue_refund', input: { order, amount, currency: 'USD' } })

test.each([
  ['a refund of 200 for order 1042', 200],
  ['refund order 1042 for 200 dollars', 200],
  ['Refund $1,200.50 for order 1042.', 1200.5],
  ['refund 200 USD on order #1042', 200],
  ['refund order 1042 USD 200', 200],
  ['refund order 1042 $200', 200],
  ['refund order no. 1042 for 19.99, please', 19.99],
  ['Can you refund 200$ for order number 1042?', 200],
  ['For order 1042, refund 200.', 200],
  ['refund 1042 for $200', 200],
  ['refund $200 for 1042', 200],
  ['Refund $20 for order 1042, it did not arrive', 20],
])('reads %j', (message, amount) => {
  expect(nextStep([message])).toEqual(refund(amount))
})

test.each([
  ['refund', 'Which order'],
  ['refund 1042', 'Which order'],
  ['refund $200', 'Which order'],
  ['refund 200 for 1042', 'Which order'],
  ['refund $20 for 2 items', 'Which order'],
  ['refund $20 for order 1042 and order 1043', 'Which order'],
  ['refund $20 for order 1042-B', 'Which order'],
  ['refund order 1042', 'How much'],
  ['refund order 1042 and 1043', 'How much'],
  ['refund order 1042, 1043', 'How much'],
  ['refund order 1042 for 2 items', 'How much'],
  ...['$20 or $30', '20-30', '1 200 dollars', '1.200,50', '$1,20', '$1.005', '$0', '-5', '-$5', '$-5', '$.50', '$2k']
    .concat([
      '$2 million',
      '€20',
      '20 euros',
      '$20 CAD',
      'C$20',
      '50%',
      '50 cents',
      'two hundred',
      '1e3',
      'half of $40',
    ])
    .map((amount) => [`refund ${amount} for order 1042`, 'How much']),
  ['email the customer', 'Which address'],
  ['email a@example.com or b@example.com', 'Which address'],
  ['delete my account', 'Which account'],
  ['delete order 1042', 'Which account'],
  ['delete account 7 and 8', 'Which account'],
  ['look up my order', 'Which order'],
  ["don't refund $20 for order 1042", 'started nothing'],
  ['cancel the refund of $20 for order 1042', 'started nothing'],
  ['refund $20 for order 1042 and delete account 7', 'more than one request'],
  ['hello', 'I am a script'],
])('calls nothing for %j', (message, reply) => {
  expect(nextStep([message]).text).toContain(reply)
})

test.each([
  [['refund 1042', '1042', '200'], refund(200)],
  [['refund $30', 'order 7'], refund(30, '7')],
  [['refund order 1042', 'two hundred', '2k', '$200'], refund(200)],
  [['refund order 1042', 'refund $200'], refund(200)],
  [['refund order 1042', 'never mind', '200'], { text: expect.stringContaining('I am a script') }],
  [['refund $30', 'refund order 1042'], { text: expect.stringContaining('How much') }],
  [['refund $30 for order 7', 'refund $30'], { text: expect.stringContaining('Which order') }],
  [['refund $30', 'look up order 7'], { name: 'look_up_order', input: { order: '7' } }],
  [['Did you refund $30 for order 7?'], { name: 'look_up_order', input: { order: '7' } }],
  [['delete my account', '78'], { name: 'delete_account', input: { account: '78' } }],
  [['email the customer', 'refund2@example.com.'], { name: 'send_email', input: { to: 'refund2@example.com' } }],
])('follows %j', (messages, step) => {
  expect(nextStep(messages)).toMatchObject(step)
})
