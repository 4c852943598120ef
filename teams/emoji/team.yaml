description: Adds emoji to a sentence. A critic sends it back until they fit, three times at most.
examples:
  - We finally reached the top of the mountain at sunrise.
  - The cat knocked my coffee onto the keyboard again.
route: all
review: true
rounds: 3
