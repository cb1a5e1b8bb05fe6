"""The project file: values as JSON and arrays, snapshots, undo, and upgrades."""
