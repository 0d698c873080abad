// Runs a test case on each back end.
#pragma once

#include <doctest/doctest.h>

#include "capi/linkrank.h"

namespace linkrank::test {

// True without a usable GPU, unless LINKRANK_REQUIRE_GPU=1 makes the GPU cases run and fail.
bool skip_gpu_tests();

}  // namespace linkrank::test

#define LINKRANK_TEST_ON_DEVICES(name, body)       \
  static void body(linkrank_device device);        \
  TEST_CASE(name " [cpu]") { body(LINKRANK_CPU); } \
  TEST_ON_GPU(name) { body(LINKRANK_GPU); }        \
  static void body(linkrank_device device)

// Two cases with one body, in which `device` is LINKRANK_CPU and then LINKRANK_GPU.
#define TEST_ON_DEVICES(name) LINKRANK_TEST_ON_DEVICES(name, DOCTEST_ANONYMOUS(on_device_))

#define TEST_ON_GPU(name) TEST_CASE(name " [gpu]" * doctest::skip(linkrank::test::skip_gpu_tests()))
