"""Rock-paper-scissors, with three moves or five."""
