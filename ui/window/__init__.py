"""The frame around the tabs: menus, the status bar, and project-wide dialogs."""
