#!/bin/sh
# Puts Receipts in this user's application menu, and opens .receipt files with it. `--remove` undoes that.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/receipts.desktop
type=$data/mime/packages/receipts.xml
icon=$data/icons/hicolor/scalable/apps/receipts.svg

mkdir -p "$(dirname "$entry")" "$(dirname "$type")" "$(dirname "$icon")"
if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$type" "$icon"
else
    # A desktop entry unescapes Exec twice: once as a value, once as a command.
    program=$(printf '%s' "$here/receipts" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    # GLib looks for the program before it unescapes %%, and drops an entry whose program it cannot find.
    case $program in *%*) through='env ' ;; *) through= ;; esac
    { grep -v '^Exec=' "$here/desktop/receipts.desktop"; printf 'Exec=%s"%s" %%F\n' "$through" "$program"; } >"$entry"
    cp "$here/desktop/receipts.xml" "$type"
    cp "$here/desktop/receipts.svg" "$icon"
fi
if ! { update-mime-database "$data/mime" && update-desktop-database "$data/applications"; } 2>/dev/null; then
    echo "Cannot update the list of file types; install shared-mime-info and desktop-file-utils, then run this again." >&2
    exit 1
fi
