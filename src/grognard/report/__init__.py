"""Results for people to read, print and post: charts, the comparison's page, and handouts."""
