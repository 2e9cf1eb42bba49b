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

    double value = 0;       // without regard to a percent sign; for 1,234 it is the fraction
    double hundredth = 0;   // only with a percent sign
    std::int64_t whole = 0; // of an Integer
    Form form = Form::Other;
    DecimalMark shows = DecimalMark::Unknown; // the mark that this spelling proves
    DecimalMark doubt = DecimalMark::Unknown; // the one in 1.234 or 1,234, which may also group thousands
    char currency = 0;                        // differs between the signs
    bool hasComma = false;
    bool percent = false;
    bool bracketed = false;

    // Whether it has two readings that `notation` does not choose between.
    bool isAmbiguous(const Notation& notation) const;
    double under(const Notation& notation) const;
};

// These take trimmed text.
std::optional<WrittenNumber> scanNumber(std::string_view text);
// As a program stored it, with a decimal point and nothing else.
std::optional<WrittenNumber> scanStoredNumber(std::string_view text);

} // namespace trainyard
