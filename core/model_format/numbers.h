#pragma once

#include "model_format/notation.h"

namespace trainyard {

// A number as people write one: 1.5, 1 234,5, 1e-3, ($35.00) or 5%.
struct WrittenNumber {
    enum class Form : std::uint8_t {
        Integer,
        Code, // digits with zeros in front, or too many for an integer
        Other,
    };

    double value = 0;       // ignores a percent sign; 1,234 is read as a decimal fraction
    double hundredth = 0;   // value / 100; set only with a percent sign
    std::int64_t whole = 0; // set only for Form::Integer
    Form form = Form::Other;
    DecimalMark shows = DecimalMark::Unknown; // the mark that this spelling proves
    DecimalMark doubt = DecimalMark::Unknown; // the mark in 1.234 or 1,234, which may also group thousands
    char currency = 0;                        // a code for the currency sign; 0 for none
    bool hasComma = false;
    bool percent = false;
    bool bracketed = false;

    // Whether it has two readings that `notation` does not choose between.
    bool isAmbiguous(const Notation& notation) const;
    double under(const Notation& notation) const;
};

// These take trimmed text.
std::optional<WrittenNumber> scanNumber(std::string_view text);
// For a number that a program stored, whose decimal mark is always a point and never in doubt.
std::optional<WrittenNumber> scanStoredNumber(std::string_view text);

} // namespace trainyard
