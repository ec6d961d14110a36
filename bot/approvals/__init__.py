"""From a proposed change to its outcome: nothing runs without a person, or a rule that a person wrote."""
