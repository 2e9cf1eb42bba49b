#include "editor/folded_form.h"

#include <QApplication>

namespace trainyard {

FoldedForm::FoldedForm()
{
    m_layout->setContentsMargins(12, 10, 12, 12);
    m_layout->setSpacing(10);
    m_layout->addStretch();
    for (QWidget* part : QList<QWidget*>{m_search, m_noMatch}) {
        part->setParent(this);
        part->hide();
    }
    connect(m_search, &QLineEdit::textChanged, this, &FoldedForm::fold);
}

std::set<std::string>& FoldedForm::openSections()
{
    static std::set<std::string> keys;
    return keys;
}

void FoldedForm::append(QWidget* widget)
{
    m_layout->insertWidget(m_layout->count() - 1, widget);
}

void FoldedForm::addHeading(QWidget* heading)
{
    append(heading);
}

void FoldedForm::addSearch()
{
    append(m_search);
    append(m_noMatch);
    m_search->show();
}

void FoldedForm::addSection(const std::string& key, const QString& title)
{
    auto* header = new QToolButton;
    header->setText(withoutMnemonics(title));
    header->setProperty("role", "section");
    header->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    header->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(header, &QToolButton::clicked, this, [this, key] {
        if (openSections().erase(key) == 0)
            openSections().insert(key);
        fold();
    });
    append(header);
    m_sections.push_back({key, header});
}

void FoldedForm::addField(QWidget* field, const QString& words)
{
    append(field);
    if (isAddingFolded())
        field->hide();
    m_sections.back().fields.push_back({field, words});
}

bool FoldedForm::isAddingFolded() const
{
    const std::string& key = m_sections.back().key;
    return !key.empty() && !openSections().contains(key);
}

void FoldedForm::setNotable(const QWidget* field, bool isNotable)
{
    for (auto& section : m_sections) {
        const auto found = std::ranges::find(section.fields, field, &Field::widget);
        if (found != section.fields.end() && std::exchange(found->isNotable, isNotable) != isNotable &&
            !isHidden())
            fold();
    }
}

void FoldedForm::setVisible(bool visible)
{
    if (visible)
        fold();
    QWidget::setVisible(visible);
}

void FoldedForm::reveal(const QWidget* field)
{
    if (!field->isHidden())
        return;
    for (const auto& section : m_sections) {
        if (std::ranges::count(section.fields, field, &Field::widget) > 0)
            openSections().insert(section.key);
    }
    m_search->clear();
    fold();
}

void FoldedForm::fold()
{
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    bool anyFound = false;
    for (const auto& [key, header, fields] : m_sections) {
        const bool isOpen = key.empty() || openSections().contains(key);
        bool isShown = words.empty();
        for (const Field& field : fields) {
            const bool isFound = std::ranges::all_of(
                words, [&](const QString& word) { return field.words.contains(word, Qt::CaseInsensitive); });
            // One that was just emptied must not vanish under the cursor.
            const bool isInUse = field.widget->isAncestorOf(QApplication::focusWidget());
            field.widget->setHidden(words.empty() ? !isOpen && !field.isNotable && !isInUse : !isFound);
            isShown = isShown || isFound;
            anyFound = anyFound || isFound;
        }
        if (header) {
            header->setHidden(!isShown);
            header->setIcon(Theme::icon(isOpen || !words.empty() ? "down" : "next", Tone::Muted));
        }
    }
    m_noMatch->setHidden(words.empty() || anyFound);
}

} // namespace trainyard
