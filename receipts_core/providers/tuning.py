"""The limits on calls to services, each with its reason. The user's own limits are in the settings."""

# Enough to read ten items in two rounds, and few enough for the lowest paid tier of either provider.
HOSTED_CALLS_AT_ONCE = 5
# A laptop serves one request at a time, and a queued one would spend its time limit waiting.
SERVER_CALLS_AT_ONCE = 1

# The SDKs' own default: enough to ride out one overload, with their back-off.
RETRIES = 2

# Replies are a few hundred tokens. The rest is room for a model that thinks before it answers.
HOSTED_REPLY_TOKENS = 8_000
# A small model that loops is cut off before it has held the laptop for minutes.
SERVER_REPLY_TOKENS = 2_000
# No server's context is under 512 tokens, and a cut keeps half of it. A smaller count measures something else.
FEWEST_TOKENS_AFTER_A_CUT = 250
# A word or a run of punctuation is at least one token. The margin is for tokenizers that split a little otherwise.
TOKENS_PER_PIECE = 0.9
# A slight truncation shows as a token count that is within a few tokens of a common context size.
CONTEXT_SIZES = tuple(2**power for power in range(11, 18))
AT_THE_LIMIT = range(-1, 3)
# For a server that ignores the limit on tokens.
REPLY_CHARACTERS = 200_000

# A service's own account of a fault helps ("credit balance too low"); a whole error page does not.
FAULT_CHARACTERS = 200

# A model id can come to mean a newer model, so an old reply should not stand for ever.
REPLAY_DAYS = 30
# How often a waiting duplicate call checks whether the first one has finished.
REPLAY_POLL_SECONDS = 0.05

# Passages are about 150 tokens, so this stays far under OpenAI's 300,000 a request, and a stop loses little.
EMBEDDING_BATCH = 256
# Pinecone takes 2 MB or 1,000 records in one upsert, and 1,000 ids in one delete.
UPSERT_BYTES = 1_500_000
PINECONE_BATCH = 1_000
# Several passages of one item can be among the nearest, so more are asked for than the items that are wanted.
PASSAGES_PER_ITEM = 8

# Attempts for one file of a model. Each resumes the last, so an unreliable connection still finishes.
DOWNLOAD_ATTEMPTS = 3
