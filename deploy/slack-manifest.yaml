# Paste this at https://api.slack.com/apps under Create New App, From a manifest. See docs/slack.md.
display_information:
  name: PulseAgent
  description: An on-call teammate that finds the cause of an alert, shows the evidence and offers the fix.
  background_color: "#1b2430"
features:
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: PulseAgent
    always_online: true
  shortcuts:
    - name: Investigate
      type: message
      callback_id: investigate
      description: Find the cause of what this message says
  slash_commands:
    - command: /pulse
      description: Ask, investigate or check something
      usage_hint: help | ask | alerts | incidents | investigate | ping | trace | dns | status
      should_escape: false
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - chat:write
      - commands
      # Follow-ups, reading a thread, and finding its own post after a crash
      - channels:history
      - groups:history
      - im:history
      - mpim:history
      # Channels' names, and who is in them
      - channels:read
      - groups:read
      - im:read
      - mpim:read
      # Uploads and charts
      - files:read
      - files:write
      # People's names, and groups of approvers
      - users:read
      - usergroups:read
settings:
  socket_mode_enabled: true
  interactivity:
    is_enabled: true
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - message.channels
      - message.groups
      - message.im
      - message.mpim
  org_deploy_enabled: false
  token_rotation_enabled: false
