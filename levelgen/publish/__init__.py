"""The ways out to players: the gate that they all ask, the site and the app."""
