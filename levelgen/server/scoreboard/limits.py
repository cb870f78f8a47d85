"""How much one client, name or profile may ask for."""

from levelgen.server.rates import HOUR, MINUTE, Limit

MAX_BODY_BYTES = 1024
# A further recovery signs out the device that has been signed in the longest.
MAX_DEVICES = 10

# Counted in memory.
REQUESTS = Limit("requests from this client", 600, MINUTE)
ROUNDS = Limit("rounds for this profile", 120, MINUTE)
# Counted in the scoreboard's file, so that a restart gives no fresh tries.
NEW_PROFILES = Limit("new profiles from this client", 30, HOUR)
CLIENT_RECOVERIES = Limit("failed recoveries from this client", 20, HOUR)
NAME_RECOVERIES = Limit("failed recoveries of this name", 5, HOUR)
