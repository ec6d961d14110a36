"""The product: settings, state, triage and the surfaces that people use."""
