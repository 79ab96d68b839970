// The whole Lua interpreter as one module, running a script that exercises the
// parser, the virtual machine, the collector, coroutines and error handling.
#define LUA_CORE
#define LUA_LIB
#define ltable_c
#define lvm_c
#include "lprefix.h"

#include "lapi.c"
#include "lauxlib.c"
#include "lbaselib.c"
#include "lcode.c"
#include "lcorolib.c"
#include "lctype.c"
#include "ldblib.c"
#include "ldebug.c"
#include "ldo.c"
#include "ldump.c"
#include "lfunc.c"
#include "lgc.c"
#include "linit.c"
#include "liolib.c"
#include "llex.c"
#include "lmathlib.c"
#include "lmem.c"
#include "loadlib.c"
#include "lobject.c"
#include "lopcodes.c"
#include "loslib.c"
#include "lparser.c"
#include "lstate.c"
#include "lstring.c"
#include "lstrlib.c"
#include "ltable.c"
#include "ltablib.c"
#include "ltm.c"
#include "lundump.c"
#include "lutf8lib.c"
#include "lvm.c"
#include "lzio.c"

static const char Script[] =
    "local function fib(n) return n < 2 and n or fib(n-1) + fib(n-2) end\n"
    "print(fib(20))\n"
    "local t = {}\n"
    "for i = 1, 1000 do t[i] = i * 7919 % 1009 end\n"
    "table.sort(t)\n"
    "print(t[1], t[500], t[1000])\n"
    "print((('one two three'):gsub('(%a+)', string.upper)))\n"
    "local squares = coroutine.wrap(function()\n"
    "  for i = 1, 3 do coroutine.yield(i * i) end\n"
    "end)\n"
    "print(squares() + squares() + squares())\n"
    "print(pcall(error, 'caught', 0))\n"
    "for i = 1, 20000 do t = {next = i % 50 > 0 and t or nil, i .. ''} end\n"
    "collectgarbage()\n"
    "print(t[1], ('%5.2f'):format(math.pi))\n"
    "print(load(string.dump(function(a) return a << 4 | 3 end))(5))\n";

int main(void) {
  lua_State *State = luaL_newstate();
  luaL_openlibs(State);
  if (luaL_dostring(State, Script)) {
    fputs(lua_tostring(State, -1), stderr);
    return 1;
  }
  lua_close(State);
}
