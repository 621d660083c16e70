"""The web app: pages for the referee and the players, over the table."""
