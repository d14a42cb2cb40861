# Source this to run Windows programs under Wine, on Debian or Ubuntu. It needs a display, though
# Qt draws off screen there, so it may start the calling script again under a virtual one.
if ! command -v wine >/dev/null || ! command -v xvfb-run >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq wine wine64 xvfb xauth fonts-dejavu-core
fi
[ -n "${DISPLAY:-}" ] || exec xvfb-run --auto-servernum bash "$script" "$@"

windows() { echo "Z:${1//\//\\}"; }
# Python fails to start if a standard stream is a plain file.
in_wine() { true | wine "$@" 2> >(cat >&2) | cat; }

export WINEPREFIX="${GAMELAB_WINE:-$HOME/.cache/gamelab-wine}/prefix" WINEDEBUG=-all LC_ALL=C.UTF-8
# No downloads, no waiting in a debugger, and the C library that numpy needs.
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=;ucrtbase=n,b"
# Wine passes on Qt's variables only under these names. Qt's own plug-in aborts under Wine 8.
WINEQT_QPA_FONTDIR="$(windows /usr/share/fonts/truetype/dejavu)"
export WINEQT_QPA_FONTDIR WINEQT_QPA_PLATFORM=offscreen

# The server is started apart, or it would hold our pipes open. End it with `wineserver --kill`.
start_wine() {
    mkdir -p "$WINEPREFIX"
    wineserver --persistent >/dev/null 2>&1 </dev/null || true
    wine winecfg -v win10 >/dev/null 2>&1 </dev/null
}
