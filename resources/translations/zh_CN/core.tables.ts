<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>Reading “{file}”</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Simplified Chinese (GBK)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Traditional Chinese (Big5)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Western European (Windows-1252)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: skipped {count:,} {count:row that is not a record|rows that are not records}, such as titles, totals and notes: {count:row|rows} {rows}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: the {column} in {count:row|rows} {rows} is shorter than the others and may have lost a leading zero. Check it, and format the column as text.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: the {column} in {count:row|rows} {rows} was saved as a number and rounded by the spreadsheet, which keeps no more than 15 digits, so it cannot tell students apart. Export the column again as text.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: {count:,} {count:formula has|formulas have} no saved result, starting at cell {cell}, and {count:was|were} read as blank. Open the file in Excel or WPS, save it, and import it again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}”</source>
      <translation>“{file}”</translation>
    </message>
    <message>
      <source>“{file}” cannot be read as {encoding}. Choose another encoding.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” could not be opened ({cause}). Check that it is a file that you may read, close it in other programs, and try again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” does not hold a table. Choose a spreadsheet or a CSV file with a row of headings and a row for each record.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” is a web page or XML file with no table of its own. Open it in Excel or WPS and save it as .xlsx.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” is cut off in the middle of its table. Download or export it again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” is cut off or damaged in row {row}: a quotation mark is never closed, or a cell never ends. Correct that row, or export the file again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” is damaged or cut off, or is not a workbook. Download or export it again, or open it in Excel or WPS and save it as .xlsx.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” is damaged: line {line} holds a character that is not text (NUL). Download or export it again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” is empty. Check that it was saved or downloaded completely, or choose another file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” is not text in UTF-8, UTF-16 or GBK: it is cut off, is not a table, or uses another encoding. Name its encoding (such as Big5 or cp1252), or open it in Excel or WPS and save it as .xlsx.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” is password-protected. Open it in Excel or WPS, save a copy without the password, and import that copy.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” is {size:,} MB, and the limit is {limit:,} MB. Split it into smaller files.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” seems to be cut off: it stops in the middle of row {row}. Export it again, or complete or delete that row.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” spans at least {rows:,} rows and {columns:,} columns. The limit is {max_rows:,} rows and {max_cells:,} cells. Delete any stray cells far from the table, or split the file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” unpacks to {size:,} MB, and the limit is {limit:,} MB. Copy the sheets that you need into a new workbook, or save them as CSV.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” was not found. Check the name and the folder.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” was read as Simplified Chinese (GBK). If its text looks wrong, name its encoding, such as Big5 or cp1252.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}”, sheet “{sheet}”</source>
      <translation>“{file}”的工作表“{sheet}”</translation>
    </message>
    <message>
      <source>“{file}”: row {row} has more cells than the others, so its values may be in the wrong columns. Put quotation marks around any value that holds the separator, or add the missing heading.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
