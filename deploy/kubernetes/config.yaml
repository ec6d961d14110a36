# The bot's config file in the cluster. Add your own sources, routes and actions.
sources:
  cluster: {type: kubernetes}
