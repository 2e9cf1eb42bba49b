#include "kit/code_editor.h"

#include "kit/theme.h"

#include <QFocusEvent>
#include <QGuiApplication>
#include <QRegularExpression>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexerpython.h>
#include <Qsci/qscilexersql.h>
#include <Qsci/qscilexeryaml.h>

namespace trainyard {
namespace {

using Language = CodeEditor::Language;

constexpr int kWrongIndicator = 8; // the lexers keep those below for themselves
constexpr auto kSqlKeywords =
    "all analyse analyze and anti any array as asc asof asymmetric between both by case cast check collate "
    "column constraint create cross default deferrable desc describe distinct do else end except exclude "
    "false fetch for foreign from full glob group having ilike in initially inner intersect interval into is "
    "isnull join lambda lateral leading left like limit natural not notnull null offset on only or order "
    "outer over overlaps partition pivot placing positional primary qualify references replace returning "
    "right select semi show similar some summarize symmetric table tablesample then to trailing true "
    "try_cast union unique unpack unpivot using variadic verbose when where window with";

// QScintilla's own keywords include common column names, such as name and year.
class SqlLexer : public QsciLexerSQL {
public:
    using QsciLexerSQL::QsciLexerSQL;
    const char* keywords(int set) const override { return set == 1 ? kSqlKeywords : nullptr; }
};

QsciLexer* makeLexer(Language language, QObject* parent)
{
    if (language == Language::Python)
        return new QsciLexerPython(parent);
    if (language == Language::Sql)
        return new SqlLexer(parent);
    return new QsciLexerYAML(parent);
}

std::map<Tone, QList<int>> stylesByTone(Language language)
{
    using Python = QsciLexerPython;
    using Sql = QsciLexerSQL;
    using Yaml = QsciLexerYAML;
    if (language == Language::Python)
        return {{Tone::Muted, {Python::Comment, Python::CommentBlock}},
                {Tone::Accent, {Python::Keyword}},
                {Tone::Warning, {Python::Number, Python::Decorator}},
                {Tone::Cached, {Python::ClassName, Python::FunctionMethodName}},
                {Tone::Good,
                 {Python::SingleQuotedString, Python::DoubleQuotedString, Python::TripleSingleQuotedString,
                  Python::TripleDoubleQuotedString, Python::SingleQuotedFString, Python::DoubleQuotedFString,
                  Python::TripleSingleQuotedFString, Python::TripleDoubleQuotedFString}}};
    if (language == Language::Sql)
        return {{Tone::Muted, {Sql::Comment, Sql::CommentLine, Sql::CommentDoc}},
                {Tone::Accent, {Sql::Keyword}},
                {Tone::Warning, {Sql::Number}},
                {Tone::Good, {Sql::SingleQuotedString}}};
    return {{Tone::Muted, {Yaml::Comment, Yaml::DocumentDelimiter}},
            {Tone::Accent, {Yaml::Identifier}},
            {Tone::Warning, {Yaml::Number, Yaml::Keyword}},
            {Tone::Good, {Yaml::TextBlockMarker}}};
}

QString sqlName(QString name)
{
    static const QRegularExpression plain("^[A-Za-z_][A-Za-z0-9_]*$");
    static const QStringList keywords = QString(kSqlKeywords).split(' ');
    if (plain.match(name).hasMatch() && !keywords.contains(name, Qt::CaseInsensitive))
        return name;
    return '"' + name.replace('"', "\"\"") + '"';
}

} // namespace

CodeEditor::CodeEditor(Language language, QWidget* parent) : QsciScintilla(parent), m_language(language)
{
    setUtf8(true);
    setLexer(makeLexer(language, this));
    setEolMode(EolUnix);
    setAutoIndent(true);
    setIndentationsUseTabs(false);
    setBackspaceUnindents(true);
    setTabWidth(language == Language::Yaml ? 2 : 4);
    setBraceMatching(StrictBraceMatch);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setExtraAscent(1);
    setExtraDescent(1);
    indicatorDefine(SquiggleIndicator, kWrongIndicator);
    // The window's menus have these keys.
    for (const auto command : {QsciCommand::LineTranspose, QsciCommand::SelectionLowerCase,
                               QsciCommand::SelectionUpperCase, QsciCommand::LineCut})
        standardCommands()->find(command)->setKey(0);
    standardCommands()
        ->find(QsciCommand::Redo)
        ->setAlternateKey(QKeyCombination(Qt::CTRL | Qt::SHIFT, Qt::Key_Z).toCombined());

    connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitMargin);
    connect(this, &QsciScintillaBase::SCN_CHARADDED, this, &CodeEditor::offerCompletions);
    connect(this, &QsciScintilla::userListActivated, this,
            [this](int, const QString& name) { complete(name); });
    connect(&Theme::instance(), &Theme::changed, this, &CodeEditor::applyTheme);
    applyTheme();
    setCompact(false);
}

void CodeEditor::applyTheme()
{
    const Theme::Colours& colours = Theme::colours();
    // Scintilla knows sizes only in points.
    QFont font = Theme::codeFont();
    font.setPointSizeF(QFontInfo(font).pixelSize() * 72.0 / logicalDpiY());
    lexer()->setDefaultFont(font);
    lexer()->setDefaultPaper(colours.raised);
    lexer()->setFont(font);
    lexer()->setPaper(colours.raised);
    lexer()->setColor(colours.text);
    for (const auto& [tone, styles] : stylesByTone(m_language)) {
        for (const int style : styles)
            lexer()->setColor(Theme::colour(tone), style);
    }
    SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, colours.raised);
    setMarginsFont(font);
    setMarginsBackgroundColor(colours.raised);
    setMarginsForegroundColor(colours.muted);
    setCaretForegroundColor(colours.text);
    setCaretLineBackgroundColor(Theme::tint(Tone::Muted, 28));
    setSelectionBackgroundColor(Theme::tint(Tone::Accent, 80));
    resetSelectionForegroundColor();
    setMatchedBraceBackgroundColor(colours.border);
    setMatchedBraceForegroundColor(colours.text);
    setUnmatchedBraceBackgroundColor(colours.raised);
    setUnmatchedBraceForegroundColor(colours.bad);
    setIndicatorForegroundColor(colours.bad, kWrongIndicator);
}

void CodeEditor::setCompact(bool compact)
{
    m_compact = compact;
    setProperty("role", compact ? "field" : "page");
    setWrapMode(compact ? WrapWord : WrapNone);
    setCaretLineVisible(!compact);
    setMarginLineNumbers(0, !compact);
    setMarginWidth(1, compact ? 0 : Theme::kGap);
    fitMargin();
}

void CodeEditor::fitMargin()
{
    if (m_compact)
        setMarginWidth(0, 0);
    else
        setMarginWidth(0, QString::number(std::max(lines(), 10) * 10));
}

void CodeEditor::markWrong(const QString& word)
{
    SendScintilla(SCI_SETINDICATORCURRENT, kWrongIndicator);
    SendScintilla(SCI_INDICATORCLEARRANGE, 0UL, static_cast<long>(length()));
    if (word.isEmpty())
        return;
    const QRegularExpression pattern(R"((?<!\w))" + QRegularExpression::escape(word) + R"((?!\w))",
                                     m_language == Language::Sql ? QRegularExpression::CaseInsensitiveOption
                                                                 : QRegularExpression::NoPatternOption);
    const QString all = text();
    for (const auto& match : pattern.globalMatch(all))
        SendScintilla(SCI_INDICATORFILLRANGE,
                      static_cast<unsigned long>(all.first(match.capturedStart()).toUtf8().size()),
                      static_cast<long>(match.captured().toUtf8().size()));
}

void CodeEditor::goToLine(int line)
{
    const int index = std::clamp(line, 1, lines()) - 1;
    SendScintilla(SCI_GOTOPOS, SendScintilla(SCI_GETLINEINDENTPOSITION, index));
    SendScintilla(SCI_VERTICALCENTRECARET);
}

// It includes the opening quote of a quoted name.
QString CodeEditor::wordBeingTyped() const
{
    static const QRegularExpression word(R"(\w*$)", QRegularExpression::UseUnicodePropertiesOption);
    const long cursor = SendScintilla(SCI_GETCURRENTPOS);
    const long lineStart = SendScintilla(SCI_POSITIONFROMLINE, SendScintilla(SCI_LINEFROMPOSITION, cursor));
    const QString before = text(static_cast<int>(lineStart), static_cast<int>(cursor));
    if (m_language == Language::Sql && before.count('"') % 2 == 1)
        return before.sliced(before.lastIndexOf('"'));
    if (m_language == Language::Sql && before.count('\'') % 2 == 1)
        return {};
    return word.match(before).captured();
}

void CodeEditor::offerCompletions()
{
    const QString typed = wordBeingTyped();
    const QString start = typed.startsWith('"') ? typed.sliced(1) : typed;
    QStringList offered;
    for (const QString& name : typed.isEmpty() ? QStringList() : m_completions) {
        if (name.startsWith(start, Qt::CaseInsensitive))
            offered << name;
    }
    // QScintilla crashes when it places a list for a caret that is on no screen.
    const long caret = SendScintilla(SCI_GETCURRENTPOS);
    const QPoint place(static_cast<int>(SendScintilla(SCI_POINTXFROMPOSITION, 0UL, caret)),
                       static_cast<int>(SendScintilla(SCI_POINTYFROMPOSITION, 0UL, caret)));
    // Once a name is complete, Enter must start a new line and not choose a longer name.
    if (offered.isEmpty() || offered.contains(typed) || !QGuiApplication::screenAt(mapToGlobal(place)))
        cancelList();
    else
        showUserList(1, offered);
}

void CodeEditor::complete(const QString& name)
{
    const long cursor = SendScintilla(SCI_GETCURRENTPOS);
    SendScintilla(SCI_SETSEL, static_cast<unsigned long>(cursor - wordBeingTyped().toUtf8().size()), cursor);
    replaceSelectedText(m_language == Language::Sql ? sqlName(name) : name);
}

void CodeEditor::focusOutEvent(QFocusEvent* event)
{
    QsciScintilla::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason)
        emit editingFinished();
}

bool CodeEditor::focusNextPrevChild(bool next)
{
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): QScintilla would keep Tab for indenting.
    return (m_compact || isReadOnly()) && !isListActive() && QAbstractScrollArea::focusNextPrevChild(next);
}

} // namespace trainyard
