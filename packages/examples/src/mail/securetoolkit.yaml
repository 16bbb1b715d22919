version: 1

tools:
  read_mail: { effect: read }
  send_mail: { effect: send, targets: { to: email }, content: [body] }

rules:
  - { id: everyday, allow: '*' }
