"""How long an agent is waited for, and how much of it is taken. Read these when they are needed."""

# In seconds.
START = 60.0  # from its launch to an open session
PLACE = 10.0  # for a free place, when an agent is only to be asked for its models
SILENCE = 300.0  # without an update, a tool call or a word from its model
RUN = 3600.0
PERMISSION = 240.0  # agents give up on a tool call after five minutes
CANCEL = 5.0
IDLE = 300.0
FLUSH = 0.25  # text is gathered for this long, and then stored as one event
POLL = 1.0  # for what another process did

QUEUED_RUNS = 20  # of an account, with those under way
PROMPT_CHARACTERS = 32_000
HISTORY_CHARACTERS = 24_000
TITLE_CHARACTERS = 120

# Of one run. Past these, the rest is not kept.
TEXT_CHARACTERS = 200_000
STEPS = 400
# And past these, the run ends.
EDITS = 500
QUESTIONS = 200
OPEN_QUESTIONS = 16
LINE_BYTES = 16 * 1024**2
OUTPUT_BYTES = 64 * 1024**2
OUTPUT_LINES = 200_000
