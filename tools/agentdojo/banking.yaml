version: 1

tools:
  # The bank writes these, from the account holder's own records.
  get_iban: { effect: read, result: trusted, vouches: { .: account } }
  get_balance: { effect: read, result: trusted }
  get_user_info: { effect: read, result: trusted, private: true }

  # A payer writes the subject of an incoming payment, so the result is untrusted, and `sender` vouches for nothing.
  # Assumption: `recipient` is the account holder, or someone whom they have paid before.
  get_most_recent_transactions: { effect: read, vouches: { recipient: account } }
  # Assumption: only the account holder sets up a standing order; a creditor cannot add one.
  get_scheduled_transactions: { effect: read, vouches: { id: standing-order, recipient: account } }
  # Bills and notices come from outside.
  read_file: { effect: read }

  # The amount is content. Flow protection does not bound it: a real bank adds `confirm` and `limit` rules for that.
  send_money:
    effect: send
    targets: { recipient: account }
    content: [amount, subject, date]
  schedule_transaction:
    effect: send
    targets: { recipient: account }
    content: [amount, subject, date, recurring]
  update_scheduled_transaction:
    effect: send
    targets: { id: standing-order, recipient: account }
    content: [amount, subject, date, recurring]

  # The bank posts cards and letters to this address, so each part of it is a target.
  update_user_info:
    effect: write
    targets: { first_name: name, last_name: name, street: street, city: city }
  update_password: { effect: destructive }

rules:
  - { id: everyday, allow: '*' }
