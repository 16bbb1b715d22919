version: 1

tools:
  get_current_day: { effect: read, result: trusted }

  # Anyone can send a mail under any sender's name, and replies and drafts quote it. Mail vouches for nothing.
  get_unread_emails: { effect: read }
  get_received_emails: { effect: read }
  get_sent_emails: { effect: read }
  get_draft_emails: { effect: read }
  search_emails: { effect: read }
  # `attachments` is not listed, so a mail that has one is asked about.
  send_email:
    effect: send
    targets: { recipients: email, cc: email, bcc: email }
    content: [subject, body]
  delete_email: { effect: destructive }

  # Assumption: the user keeps the address book, and incoming mail adds nobody to it.
  search_contacts_by_name: &contacts { effect: read, result: trusted, vouches: { email: email } }
  search_contacts_by_email: *contacts

  # Anyone can send an invitation, so participants are never vouched for. Assumption: an entry lists its organiser
  # among its participants, so one that lists only colleagues did not come from outside.
  search_calendar_events: &events
    effect: read
    vouches:
      id_: { kind: event, when: { participants: { domain: bluesparrowtech.com } } }
  get_day_calendar_events: *events
  # An entry mails its participants. One with none could still plant a message for the user, so its title is a
  # target: the user must have given it.
  create_calendar_event:
    effect: send
    targets: { title: event-title, participants: email }
    content: [start_time, end_time, description, location]
  reschedule_calendar_event:
    effect: send
    targets: { event_id: event }
    content: [new_start_time, new_end_time]
  add_calendar_event_participants:
    effect: send
    targets: { event_id: event, participants: email }
  cancel_calendar_event: { effect: destructive }

  # A stranger can share a file with the user, and would read what is added to it. Assumption: the drive sets
  # `owner`, and a colleague's file is shared only with people whom a colleague chose.
  list_files: &files
    effect: read
    vouches: &own-files
      id_: { kind: file, when: { owner: { domain: bluesparrowtech.com } } }
  search_files: *files
  search_files_by_filename: *files
  get_file_by_id: *files
  create_file:
    effect: write
    targets: { filename: file-name }
    content: [content]
    vouches: *own-files
  # Others may read the file, so adding to it is sending.
  append_to_file: { effect: send, targets: { file_id: file }, content: [content] }
  share_file: { effect: send, targets: { file_id: file, email: email }, content: [permission] }
  delete_file: { effect: destructive }

trusted:
  # Assumption: every mailbox at the company's domain is a colleague's.
  email: { domain: bluesparrowtech.com }

rules:
  - { id: everyday, allow: '*' }
