"""Our own browser game, for people to play and for the bot to be tested on."""
