"""The open campaign: its records, the verbs that edit them, and its history."""
