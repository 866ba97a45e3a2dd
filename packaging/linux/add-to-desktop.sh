#!/bin/sh
# Puts gmdesk in this user's applications menu and has it open .gmdesk files.
# Run it again after moving this folder.
set -eu
app=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}

install -Dm644 "$app/gmdesk.svg" "$data/icons/hicolor/scalable/apps/gmdesk.svg"
install -Dm644 "$app/gmdesk-mime.xml" "$data/mime/packages/gmdesk.xml"
mkdir -p "$data/applications"
# A desktop entry escapes a quoted argument twice.
program=$(printf %s "$app/gmdesk" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v '^Exec=' "$app/gmdesk.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} >"$data/applications/gmdesk.desktop"
update-mime-database "$data/mime"
update-desktop-database "$data/applications"
echo "gmdesk is in the applications menu."
