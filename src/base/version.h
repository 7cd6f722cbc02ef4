#pragma once

#define FLIPBOOK_VERSION "0.2.0"
