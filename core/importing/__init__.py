"""Files on their way in: what the preview proposes for rosters, triples and quizzes."""
