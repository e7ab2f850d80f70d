// Muster's own script library. It has the names that maps expect of the game's, as far as the
// standard melee and the maps that it is tested on need them. Its own names start with Muster.
globals
    constant real bj_PI = 3.14159
    constant real bj_DEGTORAD = bj_PI / 180
    constant real bj_RADTODEG = 180 / bj_PI
    constant real bj_UNIT_FACING = 270
    constant integer bj_MAX_PLAYERS = GetBJMaxPlayers()
    constant integer bj_MAX_PLAYER_SLOTS = GetBJMaxPlayerSlots()
    constant real bj_WAIT_FOR_COND_MIN_INTERVAL = 0.1
    constant real bj_POLLED_WAIT_INTERVAL = 0.1
    constant real bj_POLLED_WAIT_SKIP_THRESHOLD = 2
    constant integer bj_MELEE_MAX_TWINKED_HEROES_V0 = 3
    constant integer bj_MELEE_MAX_TWINKED_HEROES_V1 = 1
    constant real bj_STOCK_RESTOCK_INITIAL_DELAY = 120
    constant real bj_STOCK_RESTOCK_INTERVAL = 30
    constant integer bj_MAX_QUEUED_TRIGGERS = 100

    force bj_FORCE_ALL_PLAYERS = null
    force array bj_FORCE_PLAYER
    rect bj_mapInitialPlayableArea = null
    boolean bj_isSinglePlayer = false
    boolean bj_wantDestroyGroup = false
    integer bj_MELEE_MAX_TWINKED_HEROES = 0
    integer bj_forLoopAIndex = 0
    integer bj_forLoopAIndexEnd = 0
    integer bj_forLoopBIndex = 0
    integer bj_forLoopBIndexEnd = 0

    // What the last call made.
    unit bj_lastCreatedUnit = null
    unit bj_lastReplacedUnit = null
    group bj_lastCreatedGroup = CreateGroup()
    item bj_lastCreatedItem = null
    destructable bj_lastCreatedDestructable = null
    fogmodifier bj_lastCreatedFogModifier = null
    effect bj_lastCreatedEffect = null
    timerdialog bj_lastCreatedTimerDialog = null
    multiboard bj_lastCreatedMultiboard = null
    quest bj_lastCreatedQuest = null
    sound bj_lastPlayedSound = null
    button bj_lastCreatedButton = null
    texttag bj_lastCreatedTextTag = null
    widget bj_lastDyingWidget = null

    // Optimisers write the game's library out inside a map, where it uses these.
    integer bj_groupEnumTypeId = 0
    player bj_groupEnumOwningPlayer = null
    integer bj_livingPlayerUnitsTypeId = 0
    group bj_randomSubGroupGroup = null
    integer bj_randomSubGroupWant = 0
    integer bj_randomSubGroupTotal = 0
    real bj_randomSubGroupChance = 0
    real bj_enumDestructableRadius = 0
    boolexpr filterIssueHauntOrderAtLocBJ = null
    boolexpr filterEnumDestructablesInCircleBJ = null
    boolexpr filterGetUnitsInRectOfPlayer = null
    boolexpr filterGetUnitsOfTypeIdAll = null
    boolexpr filterGetUnitsOfPlayerAndTypeId = null
    boolexpr filterMeleeTrainedUnitIsHeroBJ = null
    boolexpr filterLivingPlayerUnitsOfTypeId = null
    sound bj_rescueSound = null
    sound bj_questDiscoveredSound = null
    sound bj_questUpdatedSound = null
    sound bj_questCompletedSound = null
    sound bj_questFailedSound = null
    sound bj_questHintSound = null
    sound bj_questSecretSound = null
    sound bj_questItemAcquiredSound = null
    sound bj_questWarningSound = null
    sound bj_victoryDialogSound = null
    sound bj_defeatDialogSound = null
    trigger bj_stockItemPurchased = null
    timer bj_stockUpdateTimer = null
    boolean array bj_stockAllowedPermanent
    boolean array bj_stockAllowedCharged
    boolean array bj_stockAllowedArtifact
    integer bj_stockPickedItemLevel = 0
    itemtype bj_stockPickedItemType = null
    gamespeed bj_cineModePriorSpeed = MAP_SPEED_NORMAL
    boolean bj_cineModePriorFogSetting = false
    boolean bj_cineModePriorMaskSetting = false
    trigger array bj_queuedExecTriggers
    boolean array bj_queuedExecUseConds

    integer MusterSeen = 0
    unit MusterUnit = null
    player MusterPlayer = null
    destructable MusterDestructable = null
    location MusterCentre = null
    integer MusterLots = 0
    integer array MusterLotId
    integer array MusterLotEnd
    integer array MusterHeroesEquipped
    integer array MusterSecondsWithoutHall
endglobals
