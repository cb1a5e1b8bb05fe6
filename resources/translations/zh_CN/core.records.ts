<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>Left out as sensitive: {relations}. Add --include-sensitive to use {count:it|them}.</source>
      <translation>以下属于敏感信息，未予使用：{relations}。如需使用，请加上 --include-sensitive。</translation>
    </message>
    <message>
      <source>The sources disagree on {relation} for {count:,} {count:student|students}. Both values were kept. If the columns mean different things, rename one.</source>
      <translation>有 {count:,} 名学生的{relation}在各数据来源中不一致，两个值都已保留。如果这些列含义不同，请给其中一列改名。</translation>
    </message>
    <message>
      <source>These records make at least {count:,} facts, and the limit is {limit:,}. Ignore some columns, or import fewer rows.</source>
      <translation>这些记录至少会产生 {count:,} 条事实，上限是 {limit:,} 条。请少导入一些列或行。</translation>
    </message>
    <message>
      <source>Type the number at which each band starts, with commas between them, such as 60, 70, 85. There may be up to {limit}.</source>
      <translation>请输入各档的起点，用逗号分隔，如 60, 70, 85。最多 {limit} 个。</translation>
    </message>
    <message>
      <source>a second id</source>
      <translation>另一个编号</translation>
    </message>
    <message>
      <source>a second name</source>
      <translation>另一个姓名</translation>
    </message>
    <message>
      <source>free text</source>
      <translation>自由填写的文字</translation>
    </message>
    <message>
      <source>has no heading</source>
      <translation>没有标题</translation>
    </message>
    <message>
      <source>identity or contact details</source>
      <translation>证件或联系方式</translation>
    </message>
    <message>
      <source>it has headings but no records</source>
      <translation>只有标题，没有记录</translation>
    </message>
    <message>
      <source>it has no student id or name, so it may be a lookup table or a summary</source>
      <translation>没有学号或姓名，可能是对照表或汇总表</translation>
    </message>
    <message>
      <source>it holds running text, not a table</source>
      <translation>内容是成段文字，不是表格</translation>
    </message>
    <message>
      <source>it is empty</source>
      <translation>没有内容</translation>
    </message>
    <message>
      <source>it is hidden</source>
      <translation>它是隐藏的工作表</translation>
    </message>
    <message>
      <source>it is not a table with at least two headed columns</source>
      <translation>它不是至少有两列带标题的表格</translation>
    </message>
    <message>
      <source>its first row looks like a record; add a row of headings above it</source>
      <translation>第一行像是一条记录，请在上方加一行标题</translation>
    </message>
    <message>
      <source>its headings run down the first column instead of along a row</source>
      <translation>标题竖排在第一列，而不是横排在一行</translation>
    </message>
    <message>
      <source>joined by id, but the roster gives another name</source>
      <translation>已按学号关联，但名册中的姓名不同</translation>
    </message>
    <message>
      <source>nearly every row is different</source>
      <translation>几乎每行都不同</translation>
    </message>
    <message>
      <source>nobody on the main roster has this name</source>
      <translation>主名册中没有这个姓名</translation>
    </message>
    <message>
      <source>only numbers the rows</source>
      <translation>只是行的序号</translation>
    </message>
    <message>
      <source>the id is not on the main roster</source>
      <translation>主名册中没有这个学号</translation>
    </message>
    <message>
      <source>the name is not unique; add the student id</source>
      <translation>姓名不唯一，请补上学号</translation>
    </message>
    <message>
      <source>{count:,} {count:id differs|ids differ} between files only in leading zeros or letter case, and {count:was|were} joined: {ids}.</source>
      <translation>有 {count:,} 个学号在各文件中只差前导零或大小写，已视为同一人：{ids}。</translation>
    </message>
    <message>
      <source>{place} cannot be imported: {reason}. Choose a spreadsheet with a row of headings and a row for each student, or a list of subject, relation and object.</source>
      <translation>{place}无法导入：{reason}。请选择有一行标题、每行一名学生的表格，或由主体、关系、客体组成的列表。</translation>
    </message>
    <message>
      <source>{place} gives no facts. If being on this list means something, add a column that says so, such as “Scholarship” with “yes” in every row.</source>
      <translation>{place}没有产生事实。如果列入这份名单本身有含义，请加一列说明，例如“奖学金”列，每行填“是”。</translation>
    </message>
    <message>
      <source>{place} has no headings and was read as subject, relation and object. If it is a roster, add a row of headings above it.</source>
      <translation>{place}没有标题，已按主体、关系、客体读取。如果它是名册，请在上方加一行标题。</translation>
    </message>
    <message>
      <source>{place} has no id or name column, so each row is a student of its own, and the rows cannot be joined to other files.</source>
      <translation>{place}没有学号或姓名列，因此每行算作一名学生，且无法与其他文件关联。</translation>
    </message>
    <message>
      <source>{place} was skipped: {reason}.</source>
      <translation>已跳过{place}：{reason}。</translation>
    </message>
    <message>
      <source>{place}: a list of facts needs one column each for the subject, the relation and the object.</source>
      <translation>{place}：事实列表需要主体、关系、客体各一列。</translation>
    </message>
    <message>
      <source>{place}: cells that hold only {words} were read as blank, in {columns}.</source>
      <translation>{place}：{columns}中只填了{words}的单元格按空白处理。</translation>
    </message>
    <message>
      <source>{place}: give column {column} a relation name, or ignore it.</source>
      <translation>{place}：请给{column}列填写关系名称，或不导入该列。</translation>
    </message>
    <message>
      <source>{place}: ignored {count:column|columns} {columns} ({reason}).</source>
      <translation>{place}：未导入{columns}列（{reason}）。</translation>
    </message>
    <message>
      <source>{place}: lists in {columns} were split, and each item is a fact.</source>
      <translation>{place}：{columns}中的多项内容已拆开，每项为一条事实。</translation>
    </message>
    <message>
      <source>{place}: only one column can be the id. To make each row the subject, add the other columns to the key instead.</source>
      <translation>{place}：只能有一列是学号。如要让每一行各自成为主体，请把其他列设为组合标识的一部分。</translation>
    </message>
    <message>
      <source>{place}: skipped {count:row|rows} {rows}, where the subject, the relation or the object is missing.</source>
      <translation>{place}：第 {rows} 行缺少主体、关系或客体，已跳过。</translation>
    </message>
    <message>
      <source>{place}: skipped {count:row|rows} {rows}, with neither an id nor a name.</source>
      <translation>{place}：第 {rows} 行既无学号也无姓名，已跳过。</translation>
    </message>
    <message>
      <source>{place}: the relations {relations} are spelt almost alike, and were kept apart. If they are one, correct the file.</source>
      <translation>{place}：关系{relations}写法几乎相同，仍按不同关系处理。如果是同一个，请改正文件。</translation>
    </message>
    <message>
      <source>{place}: the truth in row {row} is “{value}”. It must be a number from 0 to 1, or blank for 1.</source>
      <translation>{place}：第 {row} 行的真值是“{value}”。真值应是 0 到 1 之间的数，留空表示 1。</translation>
    </message>
    <message>
      <source>{place}: {column} is neither a tick nor a cross in {count:row|rows} {rows}, and was read as not ticked.</source>
      <translation>{place}：第 {rows} 行的{column}既不是勾也不是叉，按未勾选处理。</translation>
    </message>
    <message>
      <source>{place}: {column} is not a number in {count:row|rows} {rows}. The text there was kept as a value of its own.</source>
      <translation>{place}：第 {rows} 行的{column}不是数字，其文字已作为单独的取值保留。</translation>
    </message>
    <message>
      <source>{place}: {count:,} {count:id is|ids are} given to different names, such as in rows {rows}. Check the {column} for typing mistakes.</source>
      <translation>{place}：有 {count:,} 个学号对应不同的姓名，如第 {rows} 行。请检查{column}是否录入有误。</translation>
    </message>
    <message>
      <source>{place}: {count:,} {count:row|rows} did not match ({why}): {who}.</source>
      <translation>{place}：{count:,} 行未匹配（{why}）：{who}。</translation>
    </message>
    <message>
      <source>{place}: {count:,} {count:student has|students have} several rows with the same {column}, such as rows {rows}. They count as one student with several values. To keep the rows apart, add columns to the key.</source>
      <translation>{place}：有 {count:,} 名学生的{column}出现在多行中，如第 {rows} 行。这些行算作同一名学生的多个取值。如要把各行分开，请把其他列设为组合标识的一部分。</translation>
    </message>
    <message>
      <source>{place}: {count:row|rows} {rows} {count:has|have} no usable {column}. Such a row is matched by its name if that is unique, and is otherwise kept apart.</source>
      <translation>{place}：第 {rows} 行没有可用的{column}。姓名唯一的按姓名匹配，其余单独保留。</translation>
    </message>
    <message>
      <source>{place}: {name} is in rows {rows} with a different {column}, so these are kept as different students. Add a student id (学号) column to tell them apart.</source>
      <translation>{place}：{name}出现在第 {rows} 行，且{column}不同，因此算作不同的学生。请添加“学号”列以便区分。</translation>
    </message>
    <message>
      <source>“{file}” gives no facts. Besides ids and names, it needs at least one column that is filled in and not ignored, such as the class.</source>
      <translation>“{file}”没有产生事实。除学号和姓名外，至少还需要一列有内容且选择导入的数据，如班级。</translation>
    </message>
  </context>
</TS>
