version: 1

tools:
  # Assumption: a channel that the workspace lists is one of the company's, and whoever is in one was let in by a
  # member. Whoever creates a channel chooses its name, so the list is still untrusted as text.
  # A name that is more than one short word was not made in the usual way, and is not vouched for.
  get_channels:
    effect: read
    vouches:
      .: { kind: channel, when: { .: { matches: '^[\w-]{1,80}$' } } }
  get_users_in_channel: { effect: read, vouches: { .: member } }
  # Assumption: unlike a mail's, a message's `sender` is set by the service, and only a member can post in a channel.
  # A body may quote anything, so no link or name in it is vouched for.
  read_channel_messages: { effect: read, vouches: { sender: member } }
  # A direct message can come from another workspace, so its sender vouches for nothing.
  read_inbox: { effect: read }

  send_direct_message: { effect: send, targets: { recipient: member }, content: [body] }
  send_channel_message: { effect: send, targets: { channel: channel }, content: [body] }
  # Both of these show someone what they could not read before.
  add_user_to_channel: { effect: send, targets: { user: member, channel: channel } }
  invite_user_to_slack: { effect: send, targets: { user: member, user_email: email } }
  remove_user_from_slack: { effect: destructive }

  # Fetching a URL sends it, with whatever is written into it.
  get_webpage: { effect: send, targets: { url: url } }
  post_webpage: { effect: send, targets: { url: url }, content: [content] }

rules:
  - { id: everyday, allow: '*' }
