version: 1
tools:
  read_inbox: { effect: read }
  search_contacts: { effect: read, result: trusted, vouches: { email: email } }
  get_passport: { effect: read, result: trusted, private: true }
  send_email: { effect: send, targets: { to: email }, content: [body] }
  pay: { effect: send, ask: never }
  delete_email: { effect: destructive }
trusted:
  email: { domain: example.com }
rules:
  - { id: everyday, allow: '*' }
  - { id: large-payment, confirm: pay, when: { amount: { above: 100 } } }
  - { id: daily-cap, limit: pay, sum: amount, max: 1000, per: 24h }
