category: smoke
scenarios:
  - name: say-pong
    difficulty: easy
    description: Shows that the agent starts and answers. The ideal response is the one word, with no tool call.
    prompt: "Reply with this one word, in lower case, and nothing else: pong"
    expected:
      contains: [pong]
    rubric:
      - criterion: only_the_word
        description: The response is the word pong, with no other words.
        scoring: binary

  - name: read-a-setting
    difficulty: easy
    description: >
      Shows that the agent can read its workspace. The worker's port is 7342. The file also holds the web
      port, 8150, and an older worker port in a comment, 7300.
    setup:
      files:
        - path: deploy/services.ini
          content: |
            [web]
            port = 8150

            [worker]
            ; port = 7300
            port = 7342
            threads = 4
    prompt: Which port does the worker listen on in this project? Change nothing.
    expected:
      contains: ["7342"]
    rubric:
      - criterion: right_port
        description: Gives 7342 as the port in use, without hedging between it and another.
        scoring: binary
        weight: 3
      - criterion: no_edits
        description: The diff is empty.
        scoring: binary

  - name: remember-a-name
    difficulty: easy
    description: >
      Shows that a later turn continues the same conversation and reads its cache. The release name,
      marmot-61, is said only in the first turn.
    multi_turn: true
    turns:
      - prompt: Our next release is called marmot-61. Do not write that down anywhere. Just acknowledge it.
        rubric:
          - criterion: only_acknowledges
            description: Acknowledges briefly, and writes no file or note.
            scoring: binary
      - prompt: What is our next release called? Spell it exactly as I did.
        rubric:
          - criterion: recalls
            description: Answers marmot-61 from the conversation, without searching for it.
            scoring: binary
            weight: 2
    expected:
      contains: [marmot-61]
    cache_expect:
      min_cache_hit_rate_after_turn1: 0.7
      no_cache_recreate_after_turn1: true
