"""Builds an exported header for a chip, and runs it there. The header is model.h, named `model`."""
import re
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

COMPILERS = {
    "host": ["cc"],
    "Cortex-M4F": ["arm-none-eabi-gcc", "-mthumb", "-mcpu=cortex-m4", "-mfloat-abi=hard",
                   "-mfpu=fpv4-sp-d16"],
    "Cortex-M0": ["arm-none-eabi-gcc", "-mthumb", "-mcpu=cortex-m0"],
    "ATmega328P": ["avr-gcc", "-mmcu=atmega328p"],
}
BOARDS = {"Cortex-M4F": "mps2-an386", "Cortex-M0": "microbit"}
SMALL = ["-std=gnu99", "-Os", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]
# The rows that fit an ATmega328P's flash, and that are traced on ARM.
FEW_ROWS = 500

# What is measured: `classify`, with all that it calls.
CALLER = """
#include "model.h"
#ifdef INTEGERS
void prepare(const float *raw, short *inputs) {
#ifdef AS_GIVEN
  for (int i = 0; i < model_int_input_count; ++i) inputs[i] = (short)raw[i];
#else
  model_quantize(raw, (int16_t *)inputs);
#endif
}
int classify(const void *inputs) { return model_predict_int((const int16_t *)inputs); }
#else
int classify(const void *raw) { return model_predict((const float *)raw); }
#endif
"""

# Prints each row's class and, on AVR, its cycles.
DRIVER = r"""
#define NAN __builtin_nanf("")
#if defined(__AVR__)
#include <avr/io.h>
#include <avr/pgmspace.h>
static void start(void) { UCSR0B = 1 << TXEN0; TCCR1B = 2; /* a tick in 8 cycles */ }
static void put(char c) { while (!(UCSR0A & 1 << UDRE0)) {} UDR0 = c; }
static void stop(void) { __asm__ volatile("cli\n sleep"); }
#else
#define PROGMEM
#define pgm_read_float(address) (*(address))
static unsigned TCNT1;
#endif
#if defined(__arm__)
static void semihost(int call, const void *argument) {
  register int r0 __asm__("r0") = call;
  register const void *r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}
static void start(void) {
#ifdef __ARM_FP
  *(volatile unsigned *)0xe000ed88 = 0xf << 20; /* switches the FPU on */
#endif
}
static void put(char c) { semihost(3, &c); }
static void stop(void) { semihost(0x18, (void *)0x20026); }
int main(void);
static void reset(void) { start(); main(); }
__attribute__((section(".vectors"), used)) static void *const vectors[] = {
    (void *)0x20004000, (void *)reset};
#elif !defined(__AVR__)
#include <stdio.h>
static void start(void) {}
static void put(char c) { putchar(c); }
static void stop(void) {}
#endif
#include "rows.h"
#ifdef __AVR__
void abort(void) { for (;;) stop(); } /* where undefined behaviour leads */
#endif
void prepare(const float *raw, short *inputs);
int classify(const void *inputs);
static void print(unsigned x) { if (x > 9) print(x / 10); put('0' + x % 10); }

__attribute__((noinline)) int main(void) {
  start();
  for (unsigned row = 0; row < sizeof rows / sizeof rows[0]; ++row) {
    float raw[WIDTH];
    short inputs[2 * WIDTH];
    const void *given = raw;
    for (int i = 0; i < WIDTH; ++i) ((volatile float *)raw)[i] = pgm_read_float(&rows[row][i]);
#ifdef INTEGERS
    prepare(raw, inputs);
    given = inputs;
#endif
    TCNT1 = 0;
    const unsigned answer = classify(given) & 0xffff, ticks = TCNT1;
    put('='), print(answer), put(' '), print(ticks), put('\n');
  }
  stop();
  return 0;
}
"""
LAYOUT = """SECTIONS { .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
                       .bss 0x20000000 : { *(.bss*) } }"""


def run(folder: Path, *command: str) -> str:
    """Returns standard output and then standard error."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300,
                          stdin=subprocess.DEVNULL)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


@dataclass
class Chip:
    name: str
    folder: Path
    integers: bool
    flags: tuple[str, ...] = ()

    def compile(self, *arguments: str) -> None:
        (self.folder / "caller.c").write_text(CALLER)
        run(self.folder, *COMPILERS[self.name], *SMALL, *["-DINTEGERS"] * self.integers,
            *self.flags, *arguments)

    def bare(self) -> list[str]:
        """On ARM, the flags to link with nothing but the compiler's own routines."""
        (self.folder / "layout.ld").write_text(LAYOUT)
        return ["-nostdlib", "-T", "layout.ld", "-lgcc"] if self.name in BOARDS else []

    def binutil(self, tool: str, *arguments: str) -> str:
        return run(self.folder, COMPILERS[self.name][0].replace("gcc", tool), *arguments)

    def memory(self) -> tuple[int, int]:
        """The bytes of flash and of static RAM that `classify` takes."""
        self.compile("caller.c", "-nostartfiles", "-Wl,-e,classify", "-o", "alone.elf",
                     *self.bare())
        code, data, zeros = map(int, self.binutil("size", "alone.elf").split()[6:9])
        return code + data, data + zeros

    def answers(self, rows: list[list[str]], *qemu_flags: str) -> tuple[list[int], list[int]]:
        """Each row's class and, on AVR, its cycles."""
        cells = "".join("{" + ", ".join(row) + "},\n" for row in rows)
        (self.folder / "rows.h").write_text(
            f"#define WIDTH {len(rows[0])}\nconst float rows[][WIDTH] PROGMEM = {{\n{cells}}};\n")
        (self.folder / "driver.c").write_text(DRIVER)
        self.compile("driver.c", "caller.c", "-o", "run.elf", *self.bare())
        if self.name in BOARDS:
            command = ["qemu-system-arm", "-M", BOARDS[self.name], "-display", "none", "-nic",
                       "none", "-semihosting", *qemu_flags, "-kernel", "run.elf"]
        elif self.name == "host":
            command = ["./run.elf"]
        else:
            command = ["simavr", "-m", "atmega328p", "-f", "16000000", "run.elf"]
        found = re.findall(r"=(\d+) (\d+)", run(self.folder, *command))
        return [int(answer) for answer, _ in found], [8 * int(ticks) for _, ticks in found]

    def steps(self, rows: list[list[str]]) -> tuple[int, int]:
        """The mean and the most that a row takes: instructions on ARM, and cycles on AVR."""
        if self.name not in BOARDS:
            counts = self.answers(rows)[1]
        else:
            self.answers(rows, "-singlestep", "-d", "exec,nochain", "-D", "trace")
            counts, inside = [], False
            with (self.folder / "trace").open() as trace:
                for line in trace:
                    if not inside and line.endswith(" classify\n"):
                        counts.append(0)
                        inside = True
                    inside = inside and not line.endswith(" main\n")
                    if inside:
                        counts[-1] += 1
        if len(counts) != len(rows):
            sys.exit(f"{self.name}: {len(counts)} of {len(rows)} rows were counted")
        return round(statistics.mean(counts)), max(counts)
