"""The optional grid."""
