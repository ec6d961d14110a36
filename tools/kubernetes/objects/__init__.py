"""What is kept of each kind of object: plain data, and the function that reads it from the API's JSON."""
