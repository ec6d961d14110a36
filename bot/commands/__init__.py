"""What a person can have done with no model: `/pulse`, and the words in a thread."""
