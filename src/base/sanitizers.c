// What a build with AddressSanitizer must know about the libraries. It looks for these functions.

const char *__asan_default_options();
const char *__asan_default_suppressions();
const char *__lsan_default_suppressions();

// The leak check can crash on the thread-local storage of a library that is loaded later.
const char *__asan_default_options()
{
    return "intercept_tls_get_addr=0:print_suppressions=0";
}

// mcpp gives memcmp the length of the longer of two names. It stops at the shorter one's zero, but
// that counts as reading past the end.
const char *__asan_default_suppressions()
{
    return "interceptor_via_lib:libmcpp";
}

// assimp leaks what it has parsed when it gives up on a file. None of our own memory comes from
// C++.
const char *__lsan_default_suppressions()
{
    return "leak:operator new";
}
