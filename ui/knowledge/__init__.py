"""The Knowledge tab: quiz results in; mastery, predictions and question difficulty out."""
